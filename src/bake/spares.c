#include "bake/spares.h"

#include <stb_ds.h>
#include <string.h>

struct vb_spare_texture {
    GLuint name;
    GLenum target;
    GLenum format;
    uint32_t size[3];
    bool lent;
};

static void delete_unlent(vb_spares *spares)
{
    for (size_t i = arrlenu(spares->textures); i-- > 0;) {
        if (spares->textures[i].lent)
            continue;
        glDeleteTextures(1, &spares->textures[i].name);
        arrdelswap(spares->textures, i);
    }
}

GLuint vb_spares_lend(vb_spares *spares, GLenum target, vb_texel texel, const uint32_t size[3],
                      vb_error *error)
{
    for (size_t i = 0; i < arrlenu(spares->textures); i++) {
        vb_spare_texture *spare = &spares->textures[i];
        if (!spare->lent && spare->target == target && spare->format == texel.internal &&
            memcmp(spare->size, size, sizeof spare->size) == 0) {
            spare->lent = true;
            return spare->name;
        }
    }
    delete_unlent(spares);
    vb_spare_texture made = {vb_texture_create(target, texel, size, error),
                             target,
                             texel.internal,
                             {size[0], size[1], size[2]},
                             true};
    if (made.name)
        arrput(spares->textures, made);
    return made.name;
}

void vb_spares_reclaim(vb_spares *spares)
{
    for (size_t i = 0; i < arrlenu(spares->textures); i++)
        spares->textures[i].lent = false;
}

void vb_spares_free(vb_spares *spares)
{
    vb_spares_reclaim(spares);
    delete_unlent(spares);
    arrfree(spares->textures);
}
