in vec3 light;
out vec4 pixel;

void main() {
    vec2 from_centre = 2.0 * gl_PointCoord - 1.0;
    float glow = max(0.0, 1.0 - dot(from_centre, from_centre));
    pixel = vec4(light * glow * glow, 1.0);
}
