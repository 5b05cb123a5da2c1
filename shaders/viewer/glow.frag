// Matter that gives off its own colour, and hides what lies behind it. Black matter is soot or
// dust. The medium's texels hold the square roots of the colour and of the density.

const float BRIGHTNESS = 2.6;

void main()
{
    vec3 ray = view_ray(place);
    vec2 span = cross_box(eye, ray);
    vec3 stride = ray * step_length / (2.0 * half_size);
    vec3 at = texture_place(eye + ray * span.x) + stride * jitter();
    float thickness = density * step_length;
    vec4 sum = vec4(0, 0, 0, 1); // the light so far, and the share that still gets through
    for (float steps = (span.y - span.x) / step_length - jitter(); steps > 0.0 && sum.a > OPAQUE;
         steps -= 1.0, at += stride) {
        vec4 texel = textureLod(medium, at, 0.0);
        texel *= texel;
        sum += sum.a * opacity(texel.a * thickness) * vec4(texel.rgb, -1);
    }
    show(0.3 * studio(ray) * sum.a + BRIGHTNESS * sum.rgb);
}
