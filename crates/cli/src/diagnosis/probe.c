/* Linked into the builds that examine a program. It is both C and C++.

   It writes reports to the file cli-report.probe, in the sanitizers' form: a headline, and then an
   address for each frame of the stack, the innermost first. Every PROBE_MILLISECONDS, if that is
   set, it takes a sample of the stack. If a sample has PROBE_DEPTH frames, it ends the program. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <execinfo.h>
#include <sys/time.h>
#endif

enum { MOST_FRAMES = 10000, SHOWN_FRAMES = 200 };

static FILE *reports;
static void *frames[MOST_FRAMES];
static int depth;

static int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

/* Where the addresses that addr2line takes start from: on Windows, at the program's code. */
static size_t origin(void) {
#ifdef _WIN32
    char *image = (char *)GetModuleHandleA(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    return (size_t)image + IMAGE_FIRST_SECTION(headers)->VirtualAddress;
#else
    return 0;
#endif
}

/* Reports frames[first..count]. All but the first are return addresses, which are just past their
   calls and may belong to the next line. */
static void report(const char *kind, int first, int count) {
    fprintf(reports, "ERROR: ProbeSanitizer: %s\n", kind);
    for (int index = first; index < count && index < first + SHOWN_FRAMES; index++) {
        size_t address = (size_t)frames[index] - origin() - (index > first);
        if (address < 1u << 31) fprintf(reports, "@address %x\n", (unsigned)address);
        else fprintf(reports, "@frame of a library\n");
    }
    fflush(reports);
}

/* Reports a sample, and returns whether it is so deep that the program is to end. */
static int report_sample(int first, int count) {
    int is_deep = depth > 0 && count >= depth;
    report(is_deep ? "stack-overflow" : "sample", first, count);
    return is_deep;
}

#ifdef _WIN32
static HANDLE main_thread;

/* MinGW has no sanitizer libraries, so a check only traps, and the fault is reported from here. */
static void report_fault(const char *kind, void *place) {
    int count = CaptureStackBackTrace(0, SHOWN_FRAMES, frames, NULL), first = 0;
    if (place) {
        while (first < count - 1 && frames[first] != place) first++;
        frames[first] = place;
    }
    report(kind, first, count);
    TerminateProcess(GetCurrentProcess(), 1);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    void *place = exception->ExceptionRecord->ExceptionAddress;
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ILLEGAL_INSTRUCTION: report_fault("trap", place); break;
    case EXCEPTION_ACCESS_VIOLATION: report_fault("SEGV", place); break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO: report_fault("FPE", place); break;
    case EXCEPTION_STACK_OVERFLOW: report_fault("stack-overflow", place); break;
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    report_fault("ABRT", NULL);
}

/* Fills `frames` from the main thread, which is suspended. A 32-bit program has no tables to unwind
   by, and gives its innermost frame alone. */
static int unwind(void) {
    CONTEXT context;
    int count = 0;
    context.ContextFlags = CONTEXT_FULL;
    if (!GetThreadContext(main_thread, &context)) return 0;
#ifdef _WIN64
    while (context.Rip && count < MOST_FRAMES) {
        DWORD64 image, frame;
        void *data;
        PRUNTIME_FUNCTION function = RtlLookupFunctionEntry(context.Rip, &image, NULL);
        frames[count++] = (void *)context.Rip;
        if (!function) break;
        RtlVirtualUnwind(0, image, context.Rip, function, &context, &data, &frame, NULL);
    }
#else
    frames[count++] = (void *)context.Eip;
#endif
    return count;
}

static DWORD WINAPI take_samples(void *milliseconds) {
    for (;;) {
        Sleep((DWORD)(size_t)milliseconds);
        SuspendThread(main_thread);
        int count = unwind();
        ResumeThread(main_thread);
        if (report_sample(0, count)) return TerminateProcess(GetCurrentProcess(), 1);
    }
}

static void start_watching(int milliseconds) {
    /* Room to report a stack overflow in. Old headers do not declare the function. */
    ULONG room = 1 << 17;
    FARPROC guarantee = GetProcAddress(GetModuleHandleA("kernel32"), "SetThreadStackGuarantee");
    if (guarantee) ((BOOL(WINAPI *)(ULONG *))(void (*)(void))guarantee)(&room);
    AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
    if (milliseconds == 0) return;
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    void *argument = (void *)(size_t)milliseconds;
    CreateThread(NULL, 1 << 16, take_samples, argument, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
}
#else
static void on_signal(int number) {
    /* The interrupted frame follows the one that this handler returns to. */
    int count = backtrace(frames, MOST_FRAMES), first = 0;
    while (first < count && frames[first++] != __builtin_return_address(0)) {}
    switch (number) {
    case SIGPROF: if (!report_sample(first, count)) return; break;
    case SIGSEGV: report(count == MOST_FRAMES ? "stack-overflow" : "SEGV", first, count); break;
    case SIGFPE: report("FPE", first, count); break;
    case SIGABRT: report("ABRT", first, count); break;
    default: report("trap", first, count);
    }
    _Exit(number);
}

/* Reports the faults that no sanitizer is there to handle, on a stack of their own. */
static void watch_for_faults(void) {
    static const int faults[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL, SIGTRAP};
    static char room[1 << 17];
    static struct sigaction action, earlier;
    stack_t stack;
    if (sigaction(SIGSEGV, NULL, &earlier) != 0 || earlier.sa_handler != SIG_DFL) return;
    stack.ss_sp = room;
    stack.ss_size = sizeof room;
    stack.ss_flags = 0;
    sigaltstack(&stack, NULL);
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    sigfillset(&action.sa_mask);
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        sigaction(faults[index], &action, NULL);
    }
}

static void start_watching(int milliseconds) {
    /* The first call loads a library, which a handler must not do. */
    backtrace(frames, 1);
    watch_for_faults();
    if (milliseconds == 0) return;
    static struct sigaction action;
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, NULL);
    struct timeval interval = {milliseconds / 1000, milliseconds % 1000 * 1000};
    struct itimerval timer = {interval, interval};
    setitimer(ITIMER_PROF, &timer, NULL);
}
#endif

/* The linker sends the calls of these functions here. Apple's cannot. */
#ifndef __APPLE__
static void mark(const char *line) {
    if (!reports) return;
    fprintf(reports, "%s\n", line);
    fflush(reports);
}

static void report_opening(const char *name, const char *mode) {
    if (!reports || !name || mode[0] != 'r') return;
    fprintf(reports, "@opened %s\n", name);
    fflush(reports);
}

#ifdef __cplusplus
extern "C" {
#endif
int __real_main(int count, char **words, char **environment);
FILE *__real_fopen(const char *name, const char *mode);
FILE *__real_freopen(const char *name, const char *mode, FILE *file);

int __wrap_main(int count, char **words, char **environment) {
    mark("@main");
    return __real_main(count, words, environment);
}

FILE *__wrap_fopen(const char *name, const char *mode) {
    report_opening(name, mode);
    return __real_fopen(name, mode);
}

FILE *__wrap_fopen64(const char *name, const char *mode) { return __wrap_fopen(name, mode); }

FILE *__wrap_freopen(const char *name, const char *mode, FILE *file) {
    report_opening(name, mode);
    return __real_freopen(name, mode, file);
}
#ifdef __cplusplus
}
#endif
#endif

__attribute__((constructor(101))) static void start_probe(void) {
    /* With a buffer of its own, a report from a signal handler allocates nothing. */
    static char buffer[1 << 13];
    reports = fopen("cli-report.probe", "w");
    if (!reports) return;
    setvbuf(reports, buffer, _IOFBF, sizeof buffer);
#ifndef __APPLE__
    mark("@start");
#endif
    depth = setting("PROBE_DEPTH");
    start_watching(setting("PROBE_MILLISECONDS"));
}
