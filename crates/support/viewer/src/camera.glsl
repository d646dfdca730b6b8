uniform vec3 camera;    // yaw, pitch and distance
uniform vec2 viewport;  // in pixels

// A length of 1, at a distance of 1, spans this much of half the view's height.
const float FOCAL_LENGTH = 1.7320508;

vec2 turn(vec2 point, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

// From the scene to view space, where the camera is at the origin and looks along -z.
vec3 direction_to_view(vec3 direction) {
    direction.zx = turn(direction.zx, camera.x);
    direction.yz = turn(direction.yz, camera.y);
    return direction;
}

vec3 direction_from_view(vec3 direction) {
    direction.yz = turn(direction.yz, -camera.y);
    direction.zx = turn(direction.zx, -camera.x);
    return direction;
}

vec3 to_view(vec3 point) {
    return direction_to_view(point) - vec3(0.0, 0.0, camera.z);
}

// The result's w is the distance in front of the camera.
vec4 view_to_clip(vec3 point) {
    float nearest = 0.01 * camera.z;
    vec2 across = FOCAL_LENGTH * point.xy * vec2(viewport.y / viewport.x, 1.0);
    return vec4(across, -point.z - 2.0 * nearest, -point.z);
}

vec4 project(vec3 point) {
    return view_to_clip(to_view(point));
}

vec3 camera_position() {
    return direction_from_view(vec3(0.0, 0.0, camera.z));
}

// The direction in the scene that is seen at a place, from (0, 0) at the bottom left to (1, 1).
vec3 camera_ray(vec2 place) {
    vec2 across = (2.0 * place - 1.0) * vec2(viewport.x / viewport.y, 1.0);
    return normalize(direction_from_view(vec3(across, -FOCAL_LENGTH)));
}
