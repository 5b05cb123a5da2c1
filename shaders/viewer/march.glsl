#version 430 core
// What the looks of volume mode share. Each marches through a medium of src/viewer/medium.c.

layout(binding = 0) uniform sampler3D medium;
uniform vec3 eye;
uniform mat3 camera;    // right and up, each to the view's edge, and ahead
uniform vec3 half_size; // of the volume, whose longest axis is 1
uniform vec3 to_sun;
uniform float step_length;
uniform float texel_size;
uniform float density;
uniform float pixel_angle;
uniform bool carved;
uniform bool is_sheet; // a 2D texture

noperspective in vec2 place;
out vec4 result;

const float OPAQUE = 0.01; // a ray ends when less than this gets through

vec3 view_ray(vec2 through)
{
    return normalize(camera * vec3(through * 2.0 - 1.0, 1));
}

vec3 texture_place(vec3 position)
{
    return position / (2.0 * half_size) + 0.5;
}

// Where a ray enters and leaves the volume.
vec2 cross_box(vec3 from, vec3 ray)
{
    vec3 a = (-half_size - from) / ray;
    vec3 b = (half_size - from) / ray;
    vec3 entries = min(a, b);
    vec3 exits = max(a, b);
    return vec2(max(max(entries.x, entries.y), max(entries.z, 0.0)),
                min(min(exits.x, exits.y), exits.z));
}

// How much of the pixel is covered by the box's edges on the far side.
float far_edges(vec3 ray)
{
    float cover = 0.0;
    vec3 from = eye;
    vec3 size = half_size;
    for (int edge = carved || is_sheet ? 12 : 0; edge < 12; edge++) {
        // Each edge is turned to run along z.
        ray = ray.yzx, from = from.yzx, size = size.yzx;
        vec2 side = vec2(edge & 1, (edge >> 1) & 1) * 2.0 - 1.0;
        vec2 to = side * size.xy - from.xy;
        float range = dot(to, ray.xy) / dot(ray.xy, ray.xy);
        bool far = any(greaterThan(to * side, vec2(0)));
        if (far && range > 0.0 && abs(from.z + range * ray.z) <= size.z)
            cover = max(cover, 1.1 - length(to - range * ray.xy) / (range * pixel_angle));
    }
    return cover;
}

// A dark backdrop that is lighter in the middle, with the box on it.
vec3 studio(vec3 ray)
{
    vec2 from_middle = place - vec2(0.5, 0.55);
    return vec3(0.011, 0.014, 0.022) * (1.25 - 1.5 * dot(from_middle, from_middle)) +
           0.012 * far_edges(ray);
}

// Evenly spread offsets turn the bands that equal steps would leave into fine grain.
float jitter()
{
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

// The share of light that an optical depth stops.
float opacity(float depth)
{
    return 1.0 - 1.0 / (1.0 + depth + 0.5 * depth * depth);
}

// Rolls off the highlights, encodes and dithers.
void show(vec3 light)
{
    result = vec4(sqrt(1.0 - exp(-1.15 * light)) + (jitter() - 0.5) / 255.0, 1);
}
