#include "viewer/offscreen.h"

void vb_offscreen_resize(vb_offscreen *target, int width, int height)
{
    if (!target->framebuffer) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenRenderbuffers(1, &target->storage);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->size[0] == width && target->size[1] == height)
        return;
    target->size[0] = width;
    target->size[1] = height;
    glBindRenderbuffer(GL_RENDERBUFFER, target->storage);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              target->storage);
}

void vb_offscreen_show(const vb_offscreen *picture, vb_canvas *canvas, vb_rect rect)
{
    vb_canvas_flush(canvas);
    vb_pixels to = vb_canvas_pixels(canvas, rect);
    const int *size = picture->size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBlitFramebuffer(0, 0, size[0], size[1], to.x, to.y, to.x + to.width, to.y + to.height,
                      GL_COLOR_BUFFER_BIT, size[0] == to.width ? GL_NEAREST : GL_LINEAR);
}

void vb_offscreen_free(vb_offscreen *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->storage);
    *target = (vb_offscreen){0};
}
