uniform float height;
uniform sampler2D shadows;
uniform sampler2D smoke;
in vec2 place;
out vec4 pixel;

const vec3 NIGHT = vec3(0.004, 0.006, 0.013);

// Tiles in a spotlight, which ends where the light buffer does.
vec3 floor_at(vec3 point) {
    vec2 shadow_place = in_light_buffer(point);
    float spot = 1.0 - smoothstep(0.15, 0.5, distance(shadow_place, vec2(0.5)));
    vec3 sunlight = spot * (1.0 - 0.92 * textureLod(shadows, shadow_place, 0.0).rgb);
    vec2 to_joint = abs(fract(1.5 * point.xz) - 0.5);
    float tile = 0.6 + 0.4 * smoothstep(0.0, 0.03, min(to_joint.x, to_joint.y));
    return vec3(0.15, 0.11, 0.08) * tile * sunlight * exp(-0.035 * dot(point.xz, point.xz));
}

// The floor, and the smoke over it.
void main() {
    vec3 eye = camera_position();
    vec3 ray = camera_ray(place);
    vec3 behind = NIGHT;
    if (eye.y > height && ray.y < 0.0) {
        behind += floor_at(eye + ray * (height - eye.y) / ray.y);
    }
    vec4 front = texture(smoke, place);
    vec3 brightness = front.rgb + (1.0 - front.a) * behind;
    pixel = vec4(pow(1.0 - exp(-1.3 * brightness), vec3(1.0 / 2.2)), 1.0);
}
