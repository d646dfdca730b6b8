out vec3 light;

// Lines from the origin along x, y and z, in red, green and blue.
void main() {
    light = vec3(equal(ivec3(gl_VertexID / 2), ivec3(0, 1, 2)));
    gl_Position = project(1.6 * light * float(gl_VertexID % 2));
}
