layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler blend;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

void main() {
    float level = 0.0;
    vec2 within = place;
    if (place.x >= 1.0) {
        // Each level takes half of the height that the ones above it have left.
        level = floor(-log2(clamp(1.0 - place.y, 1e-6, 1.0))) + 1.0;
        within = (place - 1.0) * exp2(level) + vec2(0.0, 2.0);
    }
    if (min(within.x, within.y) < 0.0 || max(within.x, within.y) > 1.0) {
        discard;
    }
    pixel = textureLod(sampler2D(image, blend), within, level);
}
