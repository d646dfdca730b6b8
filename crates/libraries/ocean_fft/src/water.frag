uniform float visibility;  // in metres from the origin
in vec3 position;
in vec2 tilt;
out vec4 pixel;

void main() {
    vec3 ray = normalize(position - camera_position());
    vec3 normal = normalize(vec3(-tilt.x, 1.0, -tilt.y));

    // Water mirrors more at a grazing angle. This is Schlick's form of Fresnel's equations.
    float mirror = 0.02 + 0.98 * pow(1.0 - clamp(-dot(ray, normal), 0.0, 1.0), 5.0);
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y);
    vec3 glitter = vec3(9.0, 5.0, 1.8) * exp(-22.0 * distance(mirrored, SUN));

    // Some light shines through the crests.
    vec3 body = DEEP_WATER + vec3(0.0, 0.045, 0.036) * smoothstep(-0.3, 1.2, position.y);
    vec3 light = mix(body, sky(mirrored) + glitter, mirror);
    pixel = exposed(mix(light, far_water(ray), smoothstep(0.2, 1.0, length(position.xz) / visibility)));
}
