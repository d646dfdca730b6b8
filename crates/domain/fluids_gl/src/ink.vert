in vec4 particle;
uniform int rows;
uniform bool is_plain;
out vec4 colour;

const int INKS = 8;
const vec3 PALETTE[INKS] = vec3[](
    vec3(0.03, 0.13, 0.27), vec3(0.04, 0.42, 0.55), vec3(0.45, 0.80, 0.78), vec3(0.98, 0.94, 0.82),
    vec3(0.98, 0.70, 0.22), vec3(0.88, 0.30, 0.16), vec3(0.48, 0.08, 0.20), vec3(0.98, 0.94, 0.82)
);
const int STRIPES = 3 * INKS;

void main() {
    gl_Position = vec4(2.0 * particle.x - 1.0, 1.0 - 2.0 * particle.y, 0.0, 1.0);
    // Wide enough to overlap its neighbours, so that the ink has no gaps.
    float spacing = sqrt(viewport.x * viewport.y) / float(rows);
    gl_PointSize = is_plain ? 1.0 : max(2.0, 2.8 * spacing);

    int stripe = (gl_VertexID / rows) * STRIPES / rows;
    colour = is_plain ? vec4(0.0, 0.5, 0.0, 0.5) : 0.7 * vec4(PALETTE[stripe % INKS], 1.0);
}
