/* Each material's settings arrive as macros, so the compiler drops whatever it does not use. */
in vec3 normal;
#ifdef BASE_MAP
uniform sampler2D base_map, sss_map;
in vec2 uv;
#endif
uniform sampler2D ramp;
out vec4 color;

void main()
{
#ifdef BASE_MAP
    vec4 base = texture(base_map, uv);
    vec3 sss = texture(sss_map, uv).rgb;
#else
    vec4 base = BASE_COLOR;
    vec3 sss = SSS_COLOR;
#endif
#ifdef MASK
    if (base.a < 0.5) {
        discard;
    }
    base.a = 1.0;
#endif
    float d = dot(normalize(normal), TO_LIGHT);
#ifdef TWO_SIDED
    d = gl_FrontFacing ? d : -d;
#endif
    float h = max(d, 0.0) * 0.5 + 0.5;
    color = vec4(mix(sss, base.rgb, BAND), base.a);
}
