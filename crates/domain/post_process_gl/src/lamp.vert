in vec4 lot;  // four random numbers from 0 to 1
out vec3 colour;

void main() {
    float bearing = radians(360.0) * lot.x;
    float up = 2.0 * lot.y - 1.0;
    vec3 direction = vec3(cos(bearing), 0.0, sin(bearing)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
    gl_Position = project(9.0 * direction);
    gl_PointSize = max(1.0, (0.005 + 0.014 * lot.z * lot.z) * viewport.y);
    colour = mix(vec3(1.0, 0.88, 0.55), vec3(0.62, 0.85, 1.0), step(0.65, lot.w));
}
