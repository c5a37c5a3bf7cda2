/* Linked into a checked build, to tell where a program fails or loops. It is both C and C++.
   The variable PROBE_SECONDS says how long it may run before it is stopped where it stands. */
#include <stdlib.h>

static int seconds(void) { return atoi(getenv("PROBE_SECONDS")); }

#ifdef _WIN32
/* MinGW has no sanitizer libraries, so this prints the frames itself, for addr2line to look up. */
#include <signal.h>
#include <stdio.h>
#include <windows.h>

static HANDLE main_thread;

/* Prints an address as an offset into the program's code. */
static void print_address(char *address) {
    char *image = (char *)GetModuleHandleA(NULL);
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    char *code = image + IMAGE_FIRST_SECTION(headers)->VirtualAddress;
    fprintf(stderr, "@address %lx\n", (unsigned long)(address - code));
}

static void end(void) {
    fflush(stderr);
    TerminateProcess(GetCurrentProcess(), 1);
}

/* Prints the frames from `place` outwards, and ends the program. */
static void report(const char *kind, void *place) {
    void *frames[200];
    int count = CaptureStackBackTrace(0, 200, frames, NULL), index = 0;
    fprintf(stderr, "\nERROR: ProbeSanitizer: %s\n", kind);
    if (place) print_address((char *)place);
    while (place && index < count && frames[index++] != place) {}
    /* A return address is just past its call, and may belong to the next line. */
    while (index < count) print_address((char *)frames[index++] - 1);
    end();
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    void *place = exception->ExceptionRecord->ExceptionAddress;
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ILLEGAL_INSTRUCTION: report("trap", place); break;
    case EXCEPTION_ACCESS_VIOLATION: report("SEGV", place); break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO: report("FPE", place); break;
    case EXCEPTION_STACK_OVERFLOW: report("stack-overflow", place); break;
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    report("ABRT", NULL);
}

/* Once the time is up, it looks several times where the main thread is. */
static DWORD WINAPI watch(void *unused) {
    Sleep(seconds() * 1000);
    fprintf(stderr, "\nERROR: ProbeSanitizer: loop\n");
    for (int look = 0; look < 30; look++) {
        CONTEXT context;
        context.ContextFlags = CONTEXT_CONTROL;
        Sleep(1);
        SuspendThread(main_thread);
        GetThreadContext(main_thread, &context);
        ResumeThread(main_thread);
#ifdef _WIN64
        print_address((char *)context.Rip);
#else
        print_address((char *)context.Eip);
#endif
    }
    end();
    return unused != NULL;
}

__attribute__((constructor(101))) static void start_probe(void) {
    /* Room to report a stack overflow in. Old headers do not declare the function. */
    ULONG room = 1 << 17;
    FARPROC guarantee = GetProcAddress(GetModuleHandleA("kernel32"), "SetThreadStackGuarantee");
    if (guarantee) ((BOOL(WINAPI *)(ULONG *))(void (*)(void))guarantee)(&room);
    AddVectoredExceptionHandler(1, on_exception);
    signal(SIGABRT, on_abort);
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    CreateThread(NULL, 1 << 16, watch, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
}
#else
#include <sanitizer/common_interface_defs.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static void on_timer(int number) {
    static const char headline[] = "\nERROR: ProbeSanitizer: loop\n";
    if (write(2, headline, sizeof headline - 1) > 0) __sanitizer_print_stack_trace();
    _exit(number);
}

__attribute__((constructor(101))) static void start_probe(void) {
    struct itimerval timer = {{0, 0}, {seconds(), 0}};
    signal(SIGPROF, on_timer);
    setitimer(ITIMER_PROF, &timer, 0);
}
#endif
