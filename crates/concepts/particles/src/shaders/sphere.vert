in vec4 sphere;        // its centre and radius
uniform int count;     // how many there are before the ball
uniform float shrink;
flat out vec4 seen;    // the same sphere, in view space
flat out vec3 paint;
out vec3 ray;

// A square that faces the camera and covers the sphere.
void main() {
    bool is_ball = gl_InstanceID == count;
    seen = vec4(to_view(sphere.xyz), sphere.w * (is_ball ? 1.0 : shrink));
    vec3 right = normalize(cross(seen.xyz, vec3(0.0, 1.0, 0.0)));
    vec3 up = normalize(cross(right, seen.xyz));
    vec2 corner = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2) - 1.0;
    ray = seen.xyz + 1.1 * seen.w * (corner.x * right + corner.y * up);
    gl_Position = view_to_clip(ray);

    float layer = float(gl_InstanceID) / float(count);
    vec3 rainbow = 0.52 + 0.48 * cos(6.2832 * (0.72 * layer - vec3(0.03, 0.33, 0.66)));
    paint = is_ball ? vec3(0.85) : pow(rainbow, vec3(1.6));
}
