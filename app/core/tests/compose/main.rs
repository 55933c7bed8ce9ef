mod attachments;
mod budget;
mod commands;
mod lineage;
mod references;
mod tab;
