// The system's fonts. Only the viewer links this.
#pragma once

typedef enum { VB_FONT_SANS, VB_FONT_SANS_BOLD, VB_FONT_MONO } vb_font_style;

// The path of a TrueType file, or NULL. Release it with free().
char *vb_font_find(vb_font_style style);
