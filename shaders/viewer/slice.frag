#version 430 core
// One slice. The texture's swizzle has already picked the channels.

layout(binding = 0) uniform sampler2D slice;
layout(location = 0) uniform vec4 placement; // of the first voxel's corner, and 1 / the signed size
layout(location = 1) uniform bool transposed;
layout(location = 2) uniform vec2 range; // its low end, and 1 / its length
layout(location = 3) uniform bool diverging;
layout(location = 4) uniform vec2 overlay; // the threshold, and 1 above it, -1 below or 0 for off

out vec4 result;

// Dark at zero, so that the size of a value shows as well as its sign.
vec3 signed_colour(float value)
{
    float size = abs(value);
    vec3 middle = value < 0.0 ? vec3(0.13, 0.47, 0.85) : vec3(0.87, 0.36, 0.12);
    vec3 end = value < 0.0 ? vec3(0.78, 0.95, 1.0) : vec3(1.0, 0.93, 0.68);
    return mix(mix(vec3(0.06), middle, min(2.0 * size, 1.0)), end, max(2.0 * size - 1.0, 0.0));
}

void main()
{
    vec2 at = (gl_FragCoord.xy - placement.xy) * placement.zw;
    vec4 value = textureLod(slice, transposed ? at.yx : at, 0.0);
    vec3 colour = clamp((value.rgb - range.x) * range.y, 0.0, 1.0) * clamp(value.a, 0.0, 1.0);
    if (diverging)
        colour = signed_colour(2.0 * colour.r - 1.0);
    if (overlay.y != 0.0 && (value.r >= overlay.x) == (overlay.y > 0.0))
        colour = mix(colour, vec3(1.0, 0.62, 0.1), 0.5);
    result = vec4(colour, 1);
}
