// One triangle that covers the frame. parameters.x is the picture's width over its height.
// `place` is 0 to 1 across the first level, from its top left. The others stand to the right of it.
layout(location = 0) out vec2 place;

void main() {
    vec2 corner = vec2(gl_VertexIndex == 1u ? 3.0 : -1.0, gl_VertexIndex == 2u ? 3.0 : -1.0);
    gl_Position = vec4(corner, 0.5, 1.0);

    float height = min(viewport.y, viewport.x / (1.5 * parameters.x));
    vec2 first_level = vec2(parameters.x, 1.0) * height;
    place = vec2(0.75, 0.5) + vec2(0.5, -0.5) * corner * viewport / first_level;
}
