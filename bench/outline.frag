#ifdef TINT
uniform sampler2D base_map;
in vec2 uv;
#endif
out vec4 color;

void main()
{
#ifdef TINT
    color = encoded(TINT * texture(base_map, uv).rgb);
#else
    color = vec4(COLOR, 1);
#endif
}
