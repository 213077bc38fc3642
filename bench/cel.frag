/* The default look, in view space and linear colour. Its settings arrive as macros. */
uniform sampler2D base_map;
uniform highp sampler2DShadow shadow_map;
in vec3 normal, to_eye, on_shadow_map;
in vec2 uv;
out vec4 color;

/* An edge that is at least a pixel wide, where x changes by `slope` across one. */
float edge(vec2 ends, float x, float slope)
{
    float reach = 0.5 * max(ends.y - ends.x, slope), middle = 0.5 * (ends.x + ends.y);
    return smoothstep(middle - reach, middle + reach, x);
}

float rim(vec3 n)
{
    float facing = dot(n, normalize(to_eye));
    float slope = length(vec2(dFdx(facing), dFdy(facing)));
    float width = RIM_WIDTH * clamp(3.0 * dot(n.xy, TO_LIGHT.xy), 0.0, 1.0);
    float inside = width - abs(facing) / max(2.0 * slope, 1e-9);
    float thin = clamp(min(inside / max(width, 1.0) + 0.5, width), 0.0, 1.0);
    return thin * edge(RIM_BAND, 1.0 - facing, slope);
}

void main()
{
    vec3 n = normalize(normal);
    float h = max(dot(n, TO_LIGHT), 0.0) * 0.5 + 0.5, slope = fwidth(h);
    float visible = texture(shadow_map, on_shadow_map);
    vec3 shade = SSS_COLOR * mix(SECOND_COLOR, vec3(1), edge(SECOND_BAND, h, slope) * visible);
    vec3 tone = mix(shade, vec3(1), edge(BAND, h, slope) * visible);
    vec3 shaded = texture(base_map, uv).rgb * tone;
    color = encoded(shaded + sqrt(shaded) * RIM_COLOR * rim(n));
}
