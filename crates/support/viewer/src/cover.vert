out vec2 place;

// One triangle, so large that it covers everything.
void main() {
    place = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2);
    gl_Position = vec4(2.0 * place - 1.0, -1.0, 1.0);
}
