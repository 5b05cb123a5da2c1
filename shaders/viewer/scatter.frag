// A cloud, or smoke if SMOKE is 1. The medium's texels hold
//   r: for a cloud, how far the value is above the threshold, which lies at 0.5; for smoke, the
//      square root of its density
//   g: the optical depth towards the sun, as sqrt(depth / DEEPEST)
//   b: the share of the sky's light that arrives

const float RAMP = 0.2;
const float DEEPEST = 48.0;

// Where a ray enters and leaves a ball that holds the cloud outline: half the space to march.
vec2 cross_ball(vec3 ray)
{
    const float radius = 1.08;
    vec3 from = eye / half_size - vec3(0, -0.15, 0);
    vec3 along = ray / half_size;
    float middle = -dot(from, along) / dot(along, along);
    vec3 nearest = from + along * middle;
    float reach = sqrt(max(radius * radius - dot(nearest, nearest), 0.0) / dot(along, along));
    return vec2(middle - reach, middle + reach);
}

// The sunlight and skylight that reach the eye, and the share of the background that does.
vec3 march(vec3 ray, vec2 span)
{
    vec3 stride = ray * step_length / (2.0 * half_size);
    vec3 at = texture_place(eye + ray * span.x) + stride * jitter();
    float steps = (span.y - span.x) / step_length - jitter();
    float thickness = density * step_length;
    vec3 sum = vec3(0, 0, 1);
    for (; steps > 0.0 && sum.z > OPAQUE; steps -= 1.0, at += stride) {
        vec3 texel = textureLod(medium, at, 0.0).rgb;
        float fill = SMOKE == 1 ? texel.r * texel.r : clamp((texel.r - 0.5) / RAMP, 0.0, 1.0);
        // This falls more slowly than Beer's law, as light that is scattered many times does.
        float sun = 1.0 / (1.0 + (SMOKE == 1 ? 0.8 : 0.42) * DEEPEST * texel.g * texel.g);
        sum += sum.z * opacity(fill * thickness) * vec3(sun * sun, texel.b, -1);
    }
    return vec3(sum.xy, max(sum.z - OPAQUE, 0.0) / (1.0 - OPAQUE));
}

void main()
{
    vec3 ray = view_ray(place);
    vec2 span = cross_box(eye, ray);
    if (carved) {
        vec2 ball = cross_ball(ray);
        span = vec2(max(span.x, ball.x), min(span.y, ball.y));
    }
    vec3 light = march(ray, span);
    float towards_sun = max(dot(ray, to_sun), 0.0);
    float dusk = smoothstep(0.5, 0.0, to_sun.y);
    vec3 sunlight = mix(vec3(1.0, 0.90, 0.78), vec3(1.0, 0.52, 0.26), dusk) * light.x *
                    (1.0 + 1.5 * towards_sun * towards_sun);
#if SMOKE
    show(studio(ray) * light.z + vec3(0.022, 0.026, 0.036) * (1.0 - light.z) +
         vec3(0.085, 0.13, 0.22) * light.y + 1.25 * sunlight);
#else
    vec3 horizon = mix(vec3(0.22, 0.39, 0.68), vec3(0.62, 0.40, 0.36), dusk);
    vec3 sky = mix(horizon, vec3(0.022, 0.10, 0.38), smoothstep(-0.3, 1.15, place.y));
    vec3 ambient = vec3(0.125, 0.17, 0.27) * (1.0 - light.z) + vec3(0.22, 0.31, 0.48) * light.y;
    show(((sky + 0.07 * far_edges(ray)) * light.z + ambient) * (1.0 - 0.45 * dusk) + 2.4 * sunlight);
#endif
}
