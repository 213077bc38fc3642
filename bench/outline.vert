uniform mat4 to_clip;
layout(location = 0) in vec3 position;
layout(location = 3) in vec3 hull_normal;
#ifdef TINT
layout(location = 2) in vec2 vertex_uv;
out vec2 uv;
#endif

void main()
{
    vec4 p = to_clip * vec4(position, 1), n = to_clip * vec4(hull_normal, 0);
    vec2 outward = normalize((n.xy * p.w - p.xy * n.w) * SIZE);
    gl_Position = vec4(p.xy + outward * (2.0 * WIDTH / SIZE) * p.w, p.zw);
#ifdef TINT
    uv = vertex_uv * UV_SCALE;
#endif
}
