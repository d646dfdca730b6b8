// parameters.x is the number of vertices along a side. A vertex's number gives its x and z.
layout(location = 0) in vec3 vertex;  // the height, and the slopes along x and z
layout(location = 0) out vec3 place;
layout(location = 1) out vec3 upward;

void main() {
    uint side = uint(parameters.x);
    vec2 cell = vec2(uint(gl_VertexIndex) % side, uint(gl_VertexIndex) / side);
    vec2 level = 2.0 * cell / (parameters.x - 1.0) - 1.0;
    place = vec3(level.x, vertex.x, level.y);
    upward = vec3(-vertex.y, 1.0, -vertex.z);
    gl_Position = project(place);
}
