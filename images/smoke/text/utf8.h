#pragma once

// The length of the well-formed UTF-8 character at the start of a string, or 0 if none starts there.
int utf8_length(const char *text);
