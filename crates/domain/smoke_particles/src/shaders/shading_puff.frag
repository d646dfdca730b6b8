in vec2 corner;
flat in float opacity;
out vec4 pixel;

// Smoke passes on much of the light that it catches, and here the blue most of all.
const vec3 STOPPED = vec3(0.50, 0.46, 0.41);

void main() {
    float body = max(0.0, 1.0 - dot(corner, corner));
    pixel = vec4(STOPPED * opacity * body * body, 0.0);
}
