// Stands in for the MinGW tool that TOOL names under Wine, and has Linux's build of it do the work.
//
// Wine can start a Linux program but not wait for it. So this writes a shell script that leaves
// the tool's output and whether it passed in files, and waits for those.
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <windows.h>

static FILE *script;

// Writes a word for sh. One that starts with a drive is a path, which gets its Linux form.
static void write_word(const wchar_t *word) {
    char text[4096];
    if (word[0] && word[1] == L':') {
        FARPROC found = GetProcAddress(GetModuleHandleA("kernel32"), "wine_get_unix_file_name");
        snprintf(text, sizeof text, "%s", ((char *(*)(const wchar_t *))(void *)found)(word));
    } else {
        WideCharToMultiByte(CP_UTF8, 0, word, -1, text, sizeof text, NULL, NULL);
    }
    fputs(" '", script);
    for (const char *symbol = text; *symbol; symbol++) {
        if (*symbol == '\'') fputs("'\\'", script);
        fputc(*symbol == '\\' ? '/' : *symbol, script);
    }
    fputc('\'', script);
}

// Copies what the script left in its file with that `ending` to `stream`, once it is there.
static void collect(const char *stem, const char *ending, FILE *stream) {
    char path[80];
    FILE *file;
    snprintf(path, sizeof path, "Z:%s.%s", stem, ending);
    while (!(file = fopen(path, "rb"))) Sleep(10);
    _setmode(_fileno(stream), _O_BINARY);
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stream);
    fclose(file);
    remove(path);
}

int wmain(int count, wchar_t **words) {
    char stem[64], path[80];
    wchar_t folder[4096];
    // On Windows, MinGW's linker fails if the temporary folder is not ASCII.
    GetTempPathW(4096, folder);
    for (const wchar_t *symbol = folder; *symbol; symbol++) {
        if (*symbol > 127 && TOOL[0] == 'g') return 1;
    }
    snprintf(stem, sizeof stem, "/tmp/wine-tool-%lu-%llu", GetCurrentProcessId(), GetTickCount64());
    snprintf(path, sizeof path, "Z:%s", stem);
    if (!GetCurrentDirectoryW(4096, folder) || !(script = fopen(path, "wb"))) return 127;
    fputs("unset TEMP TMP; cd", script);
    write_word(folder);
    fputs(" && PATH=/usr/bin x86_64-w64-mingw32-" TOOL, script);
    for (int index = 1; index < count; index++) write_word(words[index]);
    fputs(" </dev/null >$0.out 2>$0.err && : >$0.passed; : >$0.done; rm $0\n", script);
    fclose(script);
    _spawnl(_P_NOWAIT, "Z:\\bin\\sh", "sh", stem, NULL);

    collect(stem, "done", stdout);
    collect(stem, "out", stdout);
    collect(stem, "err", stderr);
    snprintf(path, sizeof path, "Z:%s.passed", stem);
    return remove(path) == 0 ? 0 : 1;
}
