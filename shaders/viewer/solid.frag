// The surface at the threshold, polished, with shadows. The medium's texels hold the square root
// of the colour, and in alpha how far the value is above the threshold, which lies at 0.5. For a
// 2D texture, alpha is a height.

uniform int rays; // for each pixel

const float STEEPNESS = 6.0; // of the box's and the scoop's fields, to match the medium's

// Positive inside the solid.
float field(vec3 position)
{
    vec3 at = texture_place(position);
    float stored = textureLod(medium, at, 0.0).a;
    float matter = is_sheet ? 0.25 * (0.1 + 0.8 * stored - at.z) : 2.0 * stored - 1.0;
    const float bevel = 0.006;
    vec3 beyond = abs(position) - half_size + bevel;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0) - bevel;
    float shortest = min(half_size.x, min(half_size.y, half_size.z));
    float scoop = 1.15 * shortest - distance(position, half_size * vec3(-0.85, 0.85, 0.85));
    return min(matter, -STEEPNESS * (carved ? max(outside, scoop) : outside));
}

// How far along the ray the surface is, or -1.
float find_surface(vec3 from, vec3 ray, float pace)
{
    vec2 span = cross_box(from, ray);
    float outside = span.x;
    float inside = -1.0;
    for (float t = span.x + 0.5 * pace; t < span.y && inside < 0.0; t += pace) {
        if (field(from + ray * t) > 0.0)
            inside = t;
        else
            outside = t;
    }
    for (int i = inside < 0.0 ? 6 : 0; i < 6; i++) {
        float middle = 0.5 * (outside + inside);
        if (field(from + ray * middle) > 0.0)
            inside = middle;
        else
            outside = middle;
    }
    return inside;
}

vec3 gradient(vec3 position)
{
    vec3 reach = vec3(min(texel_size, 0.016), 0, 0);
    vec3 sum = vec3(0);
    for (int axis = 0; axis < 3; axis++, reach = reach.zxy)
        sum += reach * (field(position - reach) - field(position + reach));
    return sum / (2.0 * dot(reach, reach));
}

// `slope` turns the field into a distance, so that a ray that passes close by is partly shaded.
float sunlit(vec3 from, float slope)
{
    float light = 1.0;
    float end = cross_box(from, to_sun).y;
    for (float t = 2.0 * step_length; t < end && light > 0.0; t += step_length + 0.04 * t)
        light = min(light, 0.5 - 5.0 * field(from + to_sun * t) / (slope * t));
    return smoothstep(0.0, 1.0, light);
}

// The share of a few points above the surface that are in the open.
float openness(vec3 position, vec3 normal, float slope)
{
    float sum = 0.0;
    for (float i = 0.5; i < 12.0; i += 1.0) {
        float height = 1.0 - i / 6.0;
        vec2 around = sqrt(1.0 - height * height) * vec2(cos(2.4 * i), sin(2.4 * i));
        float reach = (is_sheet ? 0.015 : 0.05) * (0.5 + fract(0.618 * i));
        vec3 probe = position + (1.1 * normal + vec3(around, height)) * reach;
        sum += clamp(0.6 - 2.0 * field(probe) / (slope * reach), 0.0, 1.0);
    }
    return sum / 12.0;
}

vec3 shade(vec3 position, vec3 ray)
{
    vec3 outwards = gradient(position);
    float slope = max(length(outwards), 1e-4);
    vec3 normal = outwards / slope;
    vec3 colour = textureLod(medium, texture_place(position), 0.0).rgb;
    float sun = sunlit(position + normal * 0.6 * texel_size, slope);
    float open = openness(position, normal, slope);
    vec3 ambient = mix(vec3(0.09, 0.08, 0.075), vec3(0.24, 0.28, 0.36), 0.5 + 0.5 * normal.y) +
                   0.16 * max(-dot(normal, ray), 0.0);
    vec3 direct = vec3(1.0, 0.94, 0.84) * 1.5 * sun;
    float gloss = pow(max(dot(normal, normalize(to_sun - ray)), 0.0), 60.0);
    // Hollows in a relief are darker, as they are in anything that has weathered.
    open *= is_sheet ? 0.6 + 0.4 * texture_place(position).z : 1.0;
    direct *= is_sheet ? open * open : 1.0;
    return colour * colour * (ambient * open * open + direct * max(dot(normal, to_sun), 0.0)) +
           (is_sheet ? 0.06 : 0.3) * gloss * direct;
}

void main()
{
    vec2 pixel = vec2(dFdx(place.x), dFdy(place.y));
    vec3 backdrop = studio(view_ray(place));
    vec3 sum = vec3(0);
    for (int i = 0; i < rays; i++) {
        vec2 offset = (vec2(i, (2 * i + 1) % rays) + 0.5) / float(rays) - 0.5;
        vec3 ray = view_ray(place + offset * pixel);
        float range = find_surface(eye, ray, is_sheet ? 0.5 * step_length : step_length);
        // Averaging roots keeps a bright surface from outweighing the backdrop at its edge.
        sum += sqrt(range < 0.0 ? backdrop : shade(eye + ray * range, ray));
    }
    show(sum * sum / float(rays * rays));
}
