/* Wraps the system's <stdio.h>, and adds the unlocked functions that a judge's Linux has. Fast
   readers use them. MinGW has none of them, and macOS only the four for single characters. */
#include_next <stdio.h>

#ifndef CLI_SUPPLIED_STDIO
#define CLI_SUPPLIED_STDIO

/* A program may define its own for Windows. Both a template and GNU's kind of inline function give
   way to that. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define CLI_SUPPLIED template <typename Unused = void> inline
#else
#define CLI_SUPPLIED extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#endif

#ifdef __cplusplus
extern "C++" {
#endif

#ifdef _WIN32
/* The locked ones are several times slower, which would cost a fast reader its time limit. */
#if defined(_getc_nolock) || defined(_UCRT)
CLI_SUPPLIED int getc_unlocked(FILE *file) { return _getc_nolock(file); }
CLI_SUPPLIED int putc_unlocked(int byte, FILE *file) { return _putc_nolock(byte, file); }
#else
CLI_SUPPLIED int getc_unlocked(FILE *file) { return getc(file); }
CLI_SUPPLIED int putc_unlocked(int byte, FILE *file) { return putc(byte, file); }
#endif
#ifndef getchar_unlocked
CLI_SUPPLIED int getchar_unlocked(void) { return getc_unlocked(stdin); }
#endif
#ifndef putchar_unlocked
CLI_SUPPLIED int putchar_unlocked(int byte) { return putc_unlocked(byte, stdout); }
#endif
#endif

CLI_SUPPLIED int fgetc_unlocked(FILE *file) { return getc_unlocked(file); }
CLI_SUPPLIED int fputc_unlocked(int byte, FILE *file) { return putc_unlocked(byte, file); }
CLI_SUPPLIED int fflush_unlocked(FILE *file) { return fflush(file); }
CLI_SUPPLIED int fputs_unlocked(const char *text, FILE *file) { return fputs(text, file); }
CLI_SUPPLIED char *fgets_unlocked(char *text, int room, FILE *file) { return fgets(text, room, file); }
#ifndef fread_unlocked
CLI_SUPPLIED size_t fread_unlocked(void *items, size_t size, size_t count, FILE *file) {
    return fread(items, size, count, file);
}
#endif
#ifndef fwrite_unlocked
CLI_SUPPLIED size_t fwrite_unlocked(const void *items, size_t size, size_t count, FILE *file) {
    return fwrite(items, size, count, file);
}
#endif

#ifdef __cplusplus
}
#endif

#undef CLI_SUPPLIED
#endif
