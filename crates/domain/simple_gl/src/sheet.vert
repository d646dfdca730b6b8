in vec4 vertex;
uniform float spacing;  // between two vertices
uniform bool is_plain;  // to draw in red alone
out vec3 colour;

void main() {
    gl_Position = project(vertex.xyz);
    gl_PointSize = max(1.0, 2.3 * spacing * viewport.y / gl_Position.w);

    float level = vertex.y + 0.5;
    vec3 low = mix(vec3(0.10, 0.10, 0.55), vec3(0.05, 0.70, 0.75), smoothstep(0.0, 0.55, level));
    vec3 by_height = mix(low, vec3(1.0, 0.92, 0.45), smoothstep(0.5, 1.0, level));
    float contour = 0.88 + 0.12 * cos(75.0 * level);
    colour = is_plain ? vec3(1.0, 0.0, 0.0) : contour * by_height;
}
