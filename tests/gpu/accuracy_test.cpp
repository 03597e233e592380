// The renderer's masks against ray tracing, with no setting tuned for any scene.
#include "gpu/support.h"
#include "renderer/renderer.h"
#include "support/hard_scenes.h"

namespace gnomon::test {
namespace {

constexpr double kFrameSeconds = 1.0 / 60.0;

class Accuracy : public EitherMaps {
protected:
    Limits limits() const { return {.wrong_interior = GetParam() == Maps::Atlas ? 0.1 : 0.05}; }

    static reference::Truth trace(const scene::Scene& scene, const scene::Pose& pose,
                                  const scene::PosedCamera& camera) {
        return reference::Tracer(scene, pose).trace(camera, pose.lights[0], kWidth, kHeight);
    }
};

// The first frame is complete. Later the camera pans, with no wait on the GPU between frames.
TEST_P(Accuracy, HoldsOnHardScenesFromTheFirstFrameOn) {
    for (const HardScene& hard : hard_scenes()) {
        SCOPED_TRACE(hard.name);
        scene::Poser poser(hard.scene);
        const scene::Pose& pose = poser.pose();
        renderer::Renderer renderer(device(), hard.scene);
        scene::PosedCamera camera;
        for (int frame = 0; frame <= 3; ++frame) {
            poser.set_time(hard.time + frame * kFrameSeconds);
            camera = pose.cameras[0];
            const double pan = camera.camera.orthographic ? 0.1 : camera.camera.yfov;
            camera.world *= glm::mat4_cast(turn(frame * pan, glm::normalize(kX + kY)));
            renderer.render(pose, camera, small_settings(GetParam()));
            if (frame % 3 != 0) continue;
            EXPECT_TRUE(
                scores_within(trace(hard.scene, pose, camera), renderer.read().mask, limits()))
                << "frame " << frame;
        }
    }
}

GNOMON_FOR_EVERY_METHOD(Accuracy);

}  // namespace
}  // namespace gnomon::test
