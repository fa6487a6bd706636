//! The one way in which a dungeon gets built: a step at a time, and then the proof.

use super::demand::Demand;
use super::failure::Failure;
use super::machine::{Machine, ShownStep};
use crate::building::figures;
use crate::building::services::merges;
use crate::dungeon::Dungeon;
use crate::events::StepTaken;
use crate::level::Level;
use crate::proof::{Oddity, Warning, prove};
use crate::source::{Mistake, Report, Span};

/// Builds one dungeon from a level and a seed.
///
/// Running to completion is only stepping in a loop, so both give the same dungeon.
#[derive(Clone, Debug)]
pub struct BuildStepper {
    level: Level,
    machine: Machine,
    steps_taken: usize,
    /// The proof's warnings, or why the build stopped.
    verdict: Option<Result<Vec<Warning>, Failure>>,
}

impl BuildStepper {
    /// A build that has taken no step yet, at depth 1.
    pub fn new(level: &Level, seed: u64) -> Self {
        Self { level: level.clone(), machine: Machine::new(level.plan(), seed), steps_taken: 0, verdict: None }
    }

    /// Sets the depth that `DepthAtLeast` and `Grows` see from here on.
    #[must_use]
    pub fn at_depth(mut self, depth: u32) -> Self {
        self.machine.site.dungeon.depth = depth;
        self
    }

    /// It fails soon after the demand ends, in the middle of a step if need be.
    pub(crate) fn on_demand(mut self, demand: Demand) -> Self {
        self.machine.effort.demand = demand;
        self
    }

    /// Takes the next step. When none is left it proves the dungeon, and gives `None` if it passes.
    ///
    /// After `None` or an error, it gives the same again.
    pub fn step(&mut self) -> Result<Option<StepTaken>, Report> {
        let Some(shown) = self.next_shown_step()? else { return Ok(None) };
        let plan = self.level.plan();
        Ok(Some(StepTaken {
            number: self.steps_taken,
            file: plan.source.part_of(shown.span).name.clone(),
            line: plan.source.line(shown.span),
            summary: shown.summary,
            region: Some(shown.scope.region).filter(|&region| region != plan.map),
            span: shown.span,
            trail: self.machine.trail(),
        }))
    }

    /// Takes all remaining steps, and gives the dungeon if it is proved winnable.
    pub fn finish(&mut self) -> Result<&Dungeon, Report> {
        while self.next_shown_step()?.is_some() {}
        Ok(self.dungeon())
    }

    fn next_shown_step(&mut self) -> Result<Option<ShownStep>, Report> {
        let plan = self.level.plan();
        if self.verdict.is_none() {
            self.verdict = Some(match self.machine.next_shown_step(plan) {
                Ok(Some(shown)) => {
                    self.steps_taken += 1;
                    return Ok(Some(shown));
                }
                Ok(None) => self.judge(),
                Err(failure) => Err(failure),
            });
        }
        match self.failure() {
            Some(failure) => Err(Report::errors(&plan.source, vec![self.with_seed(&failure.mistake)])),
            None => Ok(None),
        }
    }

    fn judge(&self) -> Result<Vec<Warning>, Failure> {
        let plan = self.level.plan();
        let mut warnings = prove(self.dungeon(), &plan.source)?;
        figures::check(self.dungeon(), self.retries(), &plan.expectations)?;
        warnings.extend(merges::warnings(&self.machine.site));
        warnings.extend(plan.warnings.iter().map(|mistake| Oddity::IdleValue.at(mistake.clone())));
        warnings.extend(plan.missing_sprites.iter().map(|mistake| Oddity::MissingSprite.at(mistake.clone())));
        Ok(warnings)
    }

    /// The dungeon as far as it has got.
    pub fn dungeon(&self) -> &Dungeon {
        &self.machine.site.dungeon
    }

    /// What the proof found odd in a dungeon that it passed, such as a lock that can be walked around.
    pub fn warnings(&self) -> Option<Report> {
        let mistakes: Vec<Mistake> = self.oddities().iter().map(|warning| self.with_seed(&warning.mistake)).collect();
        (!mistakes.is_empty()).then(|| Report::warnings(&self.level.plan().source, mistakes))
    }

    pub(crate) fn oddities(&self) -> &[Warning] {
        match &self.verdict {
            Some(Ok(warnings)) => warnings,
            Some(Err(_)) | None => &[],
        }
    }

    pub(crate) fn report_of(&self, warning: &Warning) -> Report {
        Report::warnings(&self.level.plan().source, vec![self.with_seed(&warning.mistake)])
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn steps_taken(&self) -> usize {
        self.steps_taken
    }

    /// The step that said where Dot starts.
    pub(crate) fn start_span(&self) -> Option<Span> {
        self.machine.site.start.as_ref().map(|(span, _)| *span)
    }

    pub(crate) fn retries(&self) -> u32 {
        self.machine.retries
    }

    pub(crate) fn is_over(&self) -> bool {
        self.verdict.is_some()
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.verdict.as_ref()?.as_ref().err()
    }

    fn with_seed(&self, mistake: &Mistake) -> Mistake {
        let Dungeon { seed, depth, .. } = self.dungeon();
        mistake.clone().note(if *depth == 1 {
            format!("on seed {seed}")
        } else {
            format!("on seed {seed}, at depth {depth}")
        })
    }
}
