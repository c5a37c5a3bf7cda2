// A right banana solution that first does what its arguments say, in order, to try the runner.
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>

#include <thread>
#endif

// Only a function called main may end without a return, so the baseline's becomes void.
#define main() unused; void solve()
#include "../../../../../scripts/baselines/banana.cpp"
#undef main

static volatile char untouched[1 << 30];
static volatile int zero, sink;

static void sleep_for(int milliseconds) {
#ifdef _WIN32
    Sleep(milliseconds);
#else
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
#endif
}

static void burn(int milliseconds) {
    while (std::clock() * 1000.0 / CLOCKS_PER_SEC < milliseconds) sink = 1;
}

static int recurse(int depth) {
    volatile char frame[300] = {1};
    if (depth > 0) sink = recurse(depth - 1);
    return frame[depth % 300];
}

static void fill(int mebibytes) {
    while (mebibytes-- > 0) {
        volatile char *block = static_cast<char *>(std::malloc(1 << 20));
        for (int byte = 0; byte < 1 << 20; byte += 4096) block[byte] = 1;
    }
}

// The input's m. The solution will read it again.
static int events() {
    int m = int(number());
    next_byte = buffer;
    return m;
}

int main(int count, char **words) {
    for (int next = 1; next < count;) {
        std::string action = words[next++];
        auto amount = [&] { return int(std::strtoll(words[next++], nullptr, 0)); };
        // After "from M" or "first", the actions up to "else" are for some runs, and the rest for the others.
        bool is_skipped = action == "from" && events() < amount();
        if (action == "first") is_skipped = std::fopen("ran", "r") || !std::fopen("ran", "w");
        while (is_skipped && next < count && std::strcmp(words[next++], "else") != 0) {}
        if (action == "else") break;
        if (action == "print") std::puts(words[next++]);
        if (action == "blank") std::puts("");
        if (action == "sleep") sleep_for(amount());
        if (action == "burn") burn(amount());
        if (action == "work") burn(events() / amount());
        if (action == "recurse") recurse(amount());
        if (action == "fill") fill(amount());
        if (action == "exit") return amount();
        if (action == "array") untouched[zero] = 1;
        if (action == "overrun") sink = static_cast<volatile int *>(new int[4]())[4 + zero];
        if (action == "null") *reinterpret_cast<volatile int *>(intptr_t(zero)) = 1;
        if (action == "divide") sink = (sink + 7) / zero;
        // The file stays open, and on Windows cannot be removed while this process lives.
        if (action == "mark" && !std::fopen("marked", "w")) return 1;
#ifdef _WIN32
        if (action == "child") {
            _spawnl(_P_NOWAIT, words[0], "scripted", "mark", "sleep", "600000", nullptr);
            while (GetFileAttributesA("marked") == INVALID_FILE_ATTRIBUTES) sleep_for(10);
        }
#else
        if (action == "thread") std::thread(burn, amount()).join();
        if (action == "twin" && fork() == 0) sleep_for(600000);
#endif
    }
    solve();
}
