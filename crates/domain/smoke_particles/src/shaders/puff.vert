in vec4 particle;       // its place and age
in vec4 velocity;
uniform float count;
uniform float glow;     // the age at which it stops burning
uniform float shutter;  // how long the motion blur lasts
out vec2 corner;
out vec2 shadow_place;
flat out float opacity;
flat out float heat;    // from 1 at birth to 0

void main() {
    float age = particle.w;
    corner = 2.0 * vec2(gl_VertexID % 2, gl_VertexID / 2) - 1.0;

    // A puff spreads and thins as it ages. More puffs are smaller and fainter, so the smoke is as thick.
    float crowd = count / 65536.0;
    float radius = age < 0.0 ? 0.0 : (0.03 + 0.075 * age) * pow(crowd, -0.3);
    opacity = min(0.9, 0.16 * pow(crowd, -0.4)) * pow(1.0 - age, 2.0);

    // Motion blur draws it out along its path, and makes it fainter by as much.
    vec2 path = direction_to_view(velocity.xyz).xy * shutter + vec2(1e-6, 0.0);
    vec2 along = normalize(path);
    float stretched = radius + 0.5 * length(path);
    opacity *= radius / stretched;
    vec3 offset = vec3(corner.x * stretched * along + corner.y * radius * vec2(-along.y, along.x), 0.0);
    gl_Position = view_to_clip(to_view(particle.xyz) + offset);
    shadow_place = in_light_buffer(particle.xyz + direction_from_view(offset));

    heat = clamp(1.0 - age / glow, 0.0, 1.0);
}
