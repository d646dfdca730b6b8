uniform vec3 lamp;
uniform sampler2D reach;

const vec3 LAMP_COLOUR = vec3(1.0, 0.94, 0.84);
const vec3 SKY_COLOUR = vec3(0.26, 0.30, 0.38);

// The share of the lamp's light that gets to a point, as a mean over a small spiral in the shadow map.
float lit(vec3 point, float blur) {
    vec3 back = normalize(lamp);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), back));
    vec3 way = point - lamp;
    vec2 across = vec2(dot(way, right), dot(way, cross(back, right))) / max(-dot(way, back), 0.01);
    vec2 centre = 0.5 + 0.5 * FOCAL_LENGTH * across;

    float sum = 0.0;
    for (float i = 0.5; i < 16.0; i++) {
        vec2 offset = turn(vec2(blur * sqrt(i / 16.0), 0.0), 2.4 * i);
        sum += step(length(way), textureLod(reach, centre + offset, 0.0).r + 6.0 * blur);
    }
    return sum / 16.0;
}

vec4 for_the_screen(vec3 light) {
    return vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
