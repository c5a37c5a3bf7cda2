// Stands in for g++.exe and gcc.exe under Wine, and has the MinGW cross compiler do the work.
//
// Wine can start a Linux program but not wait for it. So this writes a shell script that leaves
// the compiler's messages and exit code in files, and waits for those.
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

int wmain(int count, wchar_t **words) {
    char stem[64], path[80];
    snprintf(stem, sizeof stem, "/tmp/wine-compiler-%lu-%llu", GetCurrentProcessId(), GetTickCount64());
    wchar_t folder[4096];
    GetCurrentDirectoryW(4096, folder);
    snprintf(path, sizeof path, "Z:%s", stem);
    if (!(script = fopen(path, "wb"))) return 127;
    fputs("unset TEMP TMP; cd", script);
    write_word(folder);
    fprintf(script, " && PATH=/usr/bin x86_64-w64-mingw32-%s", wcsstr(words[0], L"g++") ? "g++" : "gcc");
    for (int index = 1; index < count; index++) write_word(words[index]);
    fputs(" </dev/null >$0.said 2>&1; echo $? >$0.part; mv $0.part $0.code; rm $0\n", script);
    fclose(script);
    _spawnl(_P_NOWAIT, "Z:\\bin\\sh", "sh", stem, NULL);

    FILE *file;
    int code = 127;
    snprintf(path, sizeof path, "Z:%s.code", stem);
    while (!(file = fopen(path, "r"))) Sleep(10);
    if (fscanf(file, "%d", &code) != 1 || fclose(file) || remove(path)) return 127;
    snprintf(path, sizeof path, "Z:%s.said", stem);
    if (!(file = fopen(path, "rb"))) return 127;
    _setmode(_fileno(stderr), _O_BINARY);
    for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stderr);
    return fclose(file) || remove(path) ? 127 : code;
}
