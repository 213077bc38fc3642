uniform mat4 to_clip, to_view, to_shadow;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
out vec3 normal, to_eye, on_shadow_map;
out vec2 uv;

void main()
{
    gl_Position = to_clip * vec4(position, 1);
    normal = mat3(to_view) * vertex_normal; /* Every scale is uniform. */
    to_eye = -(to_view * vec4(position, 1)).xyz;
    on_shadow_map = (to_shadow * vec4(position, 1)).xyz * 0.5 + 0.5;
    uv = vertex_uv * UV_SCALE;
}
