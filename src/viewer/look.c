#include "viewer/look.h"

#include "preset/keys.h"

const char *const vb_view_look_names[] = {"", "cloud", "smoke", "glow", "solid", "flow"};

vb_view_look vb_view_look_named(const char *name)
{
    for (vb_view_look look = 0; name && look < VB_VIEW_LOOK_COUNT; look++) {
        if (vb_equals_in_any_case(name, vb_view_look_names[look]))
            return look;
    }
    return VB_VIEW_LOOK_AUTOMATIC;
}
