in vec4 point;
uniform float points;  // how many there are
uniform float reach;   // how far the furthest can be from the origin
out vec3 light;

void main() {
    gl_Position = project(1.4 * point.xyz / reach);

    // The fewer the points for each pixel, the larger and the brighter each one is.
    float room = 0.25 * viewport.y * viewport.y / points;
    gl_PointSize = clamp(floor(sqrt(room)), 1.0, 4.0);
    vec3 hue = 0.55 + 0.45 * cos(1.5 * point.y + 0.9 * point.x + vec3(5.2, 0.9, 2.6));
    light = hue * clamp(room, 0.02, 1.0);
}
