// Eight vertices make the four edges along one axis.
void main() {
    vec3 corner = 2.0 * vec3(gl_VertexID % 2, gl_VertexID / 2 % 2, gl_VertexID / 4 % 2) - 1.0;
    int axis = gl_VertexID / 8;
    gl_Position = project(axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx);
}
