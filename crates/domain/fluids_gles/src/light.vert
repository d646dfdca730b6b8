in vec4 particle;
uniform int rows;
uniform bool is_plain;
out vec3 light;

const float THREADS = 28.0;

void main() {
    gl_Position = vec4(2.0 * particle.x - 1.0, 1.0 - 2.0 * particle.y, 0.0, 1.0);
    float spacing = sqrt(viewport.x * viewport.y) / float(rows);
    gl_PointSize = is_plain ? 1.0 : max(2.0, 2.0 * spacing);

    // It is bright if it began near one of the upright threads, and hotter the faster it goes.
    float column = (float(gl_VertexID % rows) + 0.5) / float(rows);
    float nearness = pow(abs(sin(3.14159265 * THREADS * column)), 12.0);
    float speed = length(particle.zw);
    vec3 cool = mix(vec3(0.10, 0.25, 1.00), vec3(0.95, 0.20, 0.60), smoothstep(0.03, 0.22, speed));
    vec3 hue = mix(cool, vec3(1.70, 0.75, 0.20), smoothstep(0.18, 0.45, speed));

    // However many points fall on a pixel, they add up to the same.
    float overlap = pow(gl_PointSize / spacing, 2.0);
    light = is_plain ? vec3(0.0, 0.4, 0.0) : hue * (0.10 + 1.9 * nearness) / overlap;
}
