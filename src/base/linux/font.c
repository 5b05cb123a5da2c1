#include "base/font.h"

#include "base/text.h"

#include <fontconfig/fontconfig.h>

char *vb_font_find(vb_font_style style)
{
    static const char *const patterns[] = {
        [VB_FONT_SANS] = "DejaVu Sans,sans-serif:fontformat=TrueType",
        [VB_FONT_SANS_BOLD] = "DejaVu Sans,sans-serif:bold:fontformat=TrueType",
        [VB_FONT_MONO] = "DejaVu Sans Mono,monospace:fontformat=TrueType",
    };
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)patterns[style]);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(config, pattern, &result);
    FcChar8 *file = NULL;
    char *path = match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch
                     ? vb_string_printf("%s", file)
                     : NULL;
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    FcConfigDestroy(config);
    return path;
}
