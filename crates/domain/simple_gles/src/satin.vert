in vec4 position;
in vec3 normal;
out vec3 seen_at;  // in view space
out vec3 facing;   // likewise
out float height;

void main() {
    seen_at = to_view(position.xyz);
    facing = direction_to_view(normal);
    height = position.y;
    gl_Position = view_to_clip(seen_at);
}
