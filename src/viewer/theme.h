// The interface's colours. They are near grey, so that they do not tint the data.
#pragma once

#define VB_BACKDROP 0x141518FFU
#define VB_PANEL 0x1F2126FFU
#define VB_WELL 0x17181CFFU
#define VB_CONTROL 0x30333BFFU
#define VB_HOVERED 0x3F434EFFU
#define VB_TEXT 0xE6E8ECFFU
#define VB_FAINT 0x9298A4FFU
#define VB_ACCENT 0x3D7DD8FFU
#define VB_ACCENT_FILL 0x33588FFFU
#define VB_AMBER 0xF2A63CFFU
#define VB_AMBER_FILL 0x80602CFFU
#define VB_RED 0xF2706AFFU
