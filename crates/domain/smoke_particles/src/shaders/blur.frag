uniform sampler2D shadows;
uniform float radius;
in vec2 place;
out vec4 pixel;

void main() {
    vec2 rising = vec2(radius, radius);
    vec2 falling = vec2(radius, -radius);
    pixel = 0.25 * (texture(shadows, place + rising) + texture(shadows, place - rising)
        + texture(shadows, place + falling) + texture(shadows, place - falling));
}
