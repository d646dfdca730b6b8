in float height;
in vec2 slope;
uniform int cells;         // along a side of the patch
uniform float patch_side;  // in metres
uniform vec2 tile;         // which copy of the patch this is
out vec3 position;
out vec2 tilt;

void main() {
    vec2 within = vec2(gl_VertexID % (cells + 1), gl_VertexID / (cells + 1)) / float(cells);
    vec2 level = (tile + within - 0.5) * patch_side;
    position = vec3(level.x, height, level.y);
    tilt = slope;
    gl_Position = project(position);
    gl_PointSize = 2.0;
}
