// A woven ring over a polished floor, by ray marching, with soft shadows and one reflection. It is written as for a
// GPU: one work-item a pixel, vector types, and loops that end when each ray is done.

#define FAR 30.0f
#define SUN ((float3)(-0.6f, 0.64f, -0.48f))

typedef struct {
  float distance;
  int material;  // 0 is the floor, 1 to 3 are the threads, 4 is the pearl.
} Surface;

Surface nearer(Surface a, Surface b) { return a.distance < b.distance ? a : b; }

// Three threads that wind round a tilted circle.
Surface ring(float3 p) {
  p.yz = (float2)(0.5f * p.y + 0.866f * p.z, 0.5f * p.z - 0.866f * p.y);
  const float2 section = (float2)(length(p.xz) - 1.15f, p.y);
  const float toCircle = length(section);
  if (toCircle > 0.8f) return (Surface){toCircle - 0.4f, 1};

  const float third = 2 * M_PI_F / 3;
  const float angle = atan2(section.y, section.x) - 3 * atan2(p.z, p.x);
  const float thread = round(angle / third);
  const float toThread = sqrt(fabs(toCircle * toCircle + 0.04f - 0.4f * toCircle * cos(angle - thread * third)));
  return (Surface){0.75f * (toThread - 0.16f), 1 + ((int)thread + 30) % 3};
}

Surface scene(float3 p) {
  const float3 centred = p - (float3)(0, 1.4f, 0);
  const Surface ground = {p.y, 0};
  const Surface pearl = {length(centred) - 0.5f, 4};
  return nearer(nearer(ground, pearl), ring(centred));
}

Surface march(float3 origin, float3 direction) {
  Surface hit = {0.01f, 0};
  for (int i = 0; i < 160 && hit.distance < FAR; ++i) {
    const Surface nearest = scene(origin + hit.distance * direction);
    hit.material = nearest.material;
    if (nearest.distance < 3e-4f * hit.distance) break;
    hit.distance += nearest.distance;
  }
  return hit;
}

float3 normalAt(float3 p) {
  float3 gradient = 0;
  for (int i = 0; i < 4; ++i) {
    const float3 corner = 2 * (float3)(i & 1, i >> 1, (i ^ i >> 1) & 1) - 1;
    gradient += corner * scene(p + 2e-3f * corner).distance;
  }
  return normalize(gradient);
}

float sunlightAt(float3 p) {
  float light = 1;
  for (float t = 0.03f; t < 5 && light > 0.01f;) {
    const float clearance = scene(p + t * SUN).distance;
    light = fmin(light, 12 * clearance / t);
    t += clamp(clearance, 0.02f, 0.2f);
  }
  return smoothstep(0.0f, 1.0f, light);
}

float3 sky(float3 direction) {
  const float height = sqrt(fmax(direction.y, 0.0f));
  const float3 air = mix((float3)(0.95f, 0.72f, 0.55f), (float3)(0.12f, 0.28f, 0.62f), fmin(1.6f * height, 1.0f));
  return air + 8 * pown(fmax(dot(direction, SUN), 0.0f), 96);
}

constant float3 kColours[] = {
    {0.42f, 0.38f, 0.35f}, {0.75f, 0.06f, 0.03f}, {0.9f, 0.5f, 0.06f}, {0.02f, 0.25f, 0.36f}, {0.06f, 0.06f, 0.07f}};

float3 trace(float3 origin, float3 direction) {
  float3 colour = 0;
  float weight = 1;
  for (int bounce = 0; bounce < 2; ++bounce) {
    const Surface hit = march(origin, direction);
    if (hit.distance >= FAR) break;

    origin += hit.distance * direction;
    const float3 normal = normalAt(origin);
    const float openness = clamp(0.3f + 5 * scene(origin + 0.15f * normal).distance, 0.0f, 1.0f);
    const float3 sun = (float3)(1.7f, 1.45f, 1.15f) * fmax(dot(normal, SUN), 0.0f) * sunlightAt(origin);
    const float3 ambient = (float3)(0.25f, 0.3f, 0.42f) * (0.8f + 0.2f * normal.y) * openness;
    const float haze = smoothstep(6.0f, FAR, hit.distance);
    const float gloss = hit.material == 4 ? 0.7f : 0.06f;
    const float mirror = (1 - haze) * mix(gloss, 1.0f, pown(1 - fabs(dot(normal, direction)), 5));

    colour += weight * (1 - mirror) * mix(kColours[hit.material] * (sun + ambient), sky(direction), haze);
    weight *= mirror;
    direction -= 2 * dot(normal, direction) * normal;
  }
  return colour + weight * sky(direction);
}

kernel void render(global uchar4* picture) {
  const float2 pixel = (float2)(get_global_id(0), get_global_id(1));
  const float2 size = (float2)(get_global_size(0), get_global_size(1));
  const float3 eye = (float3)(2.4f, 1.9f, -5.6f);
  const float3 forward = normalize((float3)(0, 1.15f, 0) - eye);
  const float3 right = normalize(cross((float3)(0, 1, 0), forward));
  const float3 up = cross(forward, right);

  float3 colour = 0;
  for (int i = 0; i < 2; ++i) {
    const float2 screen = (pixel + 0.25f + 0.5f * i - size / 2) / size.y;
    colour += trace(eye, normalize(1.55f * forward + screen.x * right - screen.y * up)) / 2;
  }
  picture[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
      (uchar4)(convert_uchar3_sat_rte(255 * sqrt(colour)), 255);
}
