uniform mat4 to_clip, to_world;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
out vec3 normal;
#ifdef BASE_MAP
out vec2 uv;
#endif

void main()
{
    gl_Position = to_clip * vec4(position, 1);
    normal = mat3(to_world) * vertex_normal; /* Every scale is uniform. */
#ifdef BASE_MAP
    uv = vertex_uv * UV_SCALE;
#endif
}
