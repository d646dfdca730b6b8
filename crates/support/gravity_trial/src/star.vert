in vec4 star;         // its position, and its place in the list from 0 to 1
uniform float stars;  // how many there are
uniform bool is_glowing;
out vec3 light;

void main() {
    gl_Position = project(star.xyz);

    // A few stars are drawn large and bright, and many small and faint. One in 64 stands out.
    float crowd = stars / 16384.0;
    bool is_giant = gl_VertexID % 128 < 2;
    float size = clamp(5.0 * pow(crowd, -0.25), 2.5, 9.0) * viewport.y / 600.0;
    gl_PointSize = max(2.0, size * camera.z / gl_Position.w);

    // The list runs from the galaxies' centres outwards, and alternates between the two.
    vec3 rim = gl_VertexID % 2 == 0 ? vec3(0.25, 0.50, 1.0) : vec3(1.0, 0.35, 0.30);
    vec3 colour = mix(vec3(1.0, 0.80, 0.45), rim, smoothstep(0.0, 0.35, star.w));
    light = colour * (is_giant ? 0.7 : min(0.7, 0.26 * pow(crowd, -0.5)));

    if (!is_glowing) {
        gl_PointSize = 1.0;
        light = vec3(1.0);
    }
}
