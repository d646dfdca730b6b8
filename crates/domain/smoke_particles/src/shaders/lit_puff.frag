uniform sampler2D shadows;
in vec2 corner;
in vec2 shadow_place;
flat in float opacity;
flat in float heat;
out vec4 pixel;

const vec3 SUN = vec3(1.15, 1.0, 0.82);
const vec3 SKY = vec3(0.022, 0.030, 0.050);

void main() {
    float body = max(0.0, 1.0 - dot(corner, corner));
    vec3 sunlight = SUN * (1.0 - texture(shadows, shadow_place).rgb);
    // Smoke that still burns is black with soot, and gives its own light: red, then yellow, then white.
    float albedo = mix(1.0, 0.05, smoothstep(0.0, 0.3, heat));
    vec3 fire = vec3(7.0, 2.6, 0.8) * pow(vec3(heat), vec3(2.2, 3.6, 7.0));
    pixel = vec4(albedo * (SKY + sunlight) + fire, 1.0) * opacity * body * body;
}
