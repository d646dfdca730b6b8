uniform sampler2D photo;
in vec2 place;
out vec4 pixel;

void main() {
    pixel = vec4(texture(photo, vec2(place.x, 1.0 - place.y)).rgb, 1.0);
}
