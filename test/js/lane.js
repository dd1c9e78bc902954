// A pinball shooter lane. Balls go up it towards the world's -Z, through a gate at 0, and gravity
// brings them back.
const RADIUS = 0.42;
const WALLS = [[-6, 0, 5, 20], [6, 0, 5, 20], [0, -16, 2, 10], [0, 19, 2, 10]];

export class Lane {
  /** Rapier keeps a fast ball out of fixed walls, but lets it sink into those of a `table` body. */
  constructor(game, gate = {}, table = undefined) {
    this.game = game;
    game.physics.gravity = this.vector(0, 9);
    game.world.add("Gate", { components: { PinballGate: gate } });
    for (const [x, z, halfX, halfZ] of WALLS) {
      const wall = game.flat ? game.cuboid(halfX, halfZ) : game.cuboid(halfX, 5, halfZ);
      const at = this.vector(x, z, 0);
      game.physics.createCollider(wall.setTranslation(at.x, at.y, at.z).setRestitution(0.6), table);
    }
  }

  vector(x, z, height = 0) {
    return this.game.flat ? { x, y: z } : { x, y: height, z };
  }

  /** The world's Z, which is below 0 beyond the gate. */
  depth(object) {
    return object.translation()[this.game.flat ? "y" : "z"];
  }

  launch(ball, speed, sideways = 0) {
    ball.setLinvel(this.vector(sideways, -speed), true);
  }

  shoot(name, depth, speed, sideways = 0) {
    const { rapier, physics, world, host, flat } = this.game;
    const { x, y, z } = this.vector(0, depth, RADIUS);
    const description = rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z);
    const ball = physics.createRigidBody(
      flat ? description : description.enabledTranslations(true, false, true));
    physics.createCollider(rapier.ColliderDesc.ball(RADIUS).setRestitution(0.4), ball);
    world.add(name, { tags: ["ball"] });
    host.bind(name, ball);
    this.launch(ball, speed, sideways);
    return ball;
  }
}
