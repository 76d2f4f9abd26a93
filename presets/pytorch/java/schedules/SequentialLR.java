package org.bytedeco.pytorch;

import java.util.List;

/**
 * Runs schedules one after another. Each starts at a milestone, from the optimiser's first rates.
 */
public final class SequentialLR extends EpochLR {
  private static final long serialVersionUID = 1;

  private final transient List<EpochLR> schedules;
  private final long[] milestones;

  public SequentialLR(Optimizer optimizer, List<? extends EpochLR> schedules, long... milestones) {
    super(optimizer);
    this.schedules = List.copyOf(schedules);
    this.milestones = milestones.clone();
    require(
        milestones.length == schedules.size() - 1, "Each schedule but the first needs a milestone");
    for (int i = 0; i < milestones.length; i++) {
      require(milestones[i] > (i == 0 ? 0 : milestones[i - 1]), "The milestones must rise from 1");
    }
    for (EpochLR schedule : schedules) {
      require(schedule.optimizer.equals(optimizer), "A schedule is another optimiser's");
    }
    enter(0);
  }

  @Override
  double rate(long next, double initial, double current) {
    return current;
  }

  @Override
  void enter(long next) {
    int turn = 0;
    while (turn < milestones.length && milestones[turn] <= next) {
      turn++;
    }
    if (next == (turn == 0 ? 0 : milestones[turn - 1])) {
      schedules.get(turn).restart();
    } else {
      schedules.get(turn).step();
    }
    super.enter(next);
  }
}
