// What tests use of POSIX and Windows lacks. On Windows, every test starts with this file.
#pragma once

#include <stdio.h>

// Takes UTF-8, and changes no line ends.
FILE *open_as_posix(const char *path, const char *mode);
#define fopen open_as_posix

char *mkdtemp(char *pattern);
int setenv(const char *name, const char *value, int replaces);
int unsetenv(const char *name);
