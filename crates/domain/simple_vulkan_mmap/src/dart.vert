// parameters.x is the number of points.
layout(location = 0) in vec2 point;
layout(location = 1) in uint is_inside;
layout(location = 0) out vec3 colour;

void main() {
    float side = 0.94 * min(viewport.x, viewport.y);
    gl_Position = vec4(point * side / viewport, 0.5, 1.0);
    // Together they cover about half of the square.
    gl_PointSize = clamp(0.8 * side / sqrt(parameters.x), 1.0, 8.0);

    vec3 inside = mix(vec3(1.0, 0.88, 0.35), vec3(1.0, 0.30, 0.35), dot(point, point));
    colour = is_inside == 1u ? inside : vec3(0.15, 0.50, 0.95);
}
