uniform vec2 grid;  // the vertices along the knot, and around it
out vec3 seen_at;   // in view space
out vec3 facing;    // likewise
out float along;    // in radians

// A trefoil, which winds twice around a torus and three times through it.
vec3 spine(float angle) {
    float radius = 0.9 + 0.38 * cos(3.0 * angle);
    return vec3(radius * cos(2.0 * angle), radius * sin(2.0 * angle), 0.5 * sin(3.0 * angle));
}

void main() {
    vec2 cell = vec2(gl_VertexID % int(grid.x), gl_VertexID / int(grid.x));
    vec2 angles = radians(360.0) * cell / (grid - 1.0);
    along = angles.x;

    vec3 ahead = normalize(spine(along + 0.01) - spine(along - 0.01));
    vec3 aside = normalize(cross(ahead, vec3(0.0, 0.0, 1.0)));
    vec3 normal = cos(angles.y) * aside + sin(angles.y) * cross(ahead, aside);

    seen_at = to_view(spine(along) + 0.23 * normal);
    facing = direction_to_view(normal);
    gl_Position = view_to_clip(seen_at);
}
