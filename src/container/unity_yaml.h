// The YAML that Unity writes, which has one key on each line, and its numbers for formats.
#pragma once

#include "base/text.h"
#include "container/pixel_format.h"

// Points at the value of the first such key in `text`, at any depth. NULL if there is none.
const char *vb_unity_value(const char *text, const char *key);
int64_t vb_unity_number(const char *text, const char *key, int64_t missing);
// Sets the first such key from offset `from` on, and leaves every other byte as it is. A missing
// key is added right after the line in which `from` lies, indented by `indent`.
void vb_unity_set(vb_text *yaml, size_t from, int indent, const char *key, int64_t number);

// The values of TextureFormat, which importers and 2D textures use.
uint32_t vb_unity_texture_format(const vb_format *format);
bool vb_unity_texture_encoding(uint32_t code, vb_pixel_format *encoding);

// The class of the object in an .asset: a Texture3D, or for depth 1 a Texture2D.
enum { VB_UNITY_TEXTURE_2D = 28, VB_UNITY_TEXTURE_3D = 117, VB_UNITY_IDS_PER_CLASS = 100000 };
