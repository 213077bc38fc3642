uniform mat4 to_clip;
layout(location = 0) in vec3 position;
layout(location = 3) in vec3 hull_normal;

void main()
{
    vec4 p = to_clip * vec4(position, 1), n = to_clip * vec4(hull_normal, 0);
    vec2 outward = normalize((n.xy * p.w - p.xy * n.w) * SIZE);
    gl_Position = vec4(p.xy + outward * (2.0 * WIDTH / SIZE) * p.w, p.zw);
}
